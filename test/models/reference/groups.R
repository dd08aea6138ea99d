# Writes groups-mantel-haenszel.csv. The persons of responses.csv are dealt into groups a, a, b, c in turn.
responses <- read.csv("responses.csv")
number <- match(responses$person, unique(responses$person))
responses$group <- c("a", "a", "b", "c")[(number - 1) %% 4 + 1]
responses$total <- ave(responses$correct, responses$person, FUN = sum)
cases <- expand.grid(group = c("b", "c"), item = unique(responses$item), stringsAsFactors = FALSE)
rows <- Map(function(item, group) {
  own <- responses[responses$item == item & responses$group %in% c("a", group), ]
  counts <- table(own$group, 1 - own$correct, own$total)
  test <- mantelhaen.test(counts[, , apply(counts, 3, sum) > 1])
  data.frame(item, group, delta = -2.35 * log(test$estimate), delta_se = 2.35 * diff(log(test$conf.int)) / (2 * qnorm(0.975)),
             chi_squared = test$statistic, p = test$p.value)
}, cases$item, cases$group)
write.csv(format(do.call(rbind, rows), digits = 6, trim = TRUE), "groups-mantel-haenszel.csv", row.names = FALSE, quote = FALSE)
