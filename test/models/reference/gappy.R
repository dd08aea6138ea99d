# Writes gappy-*.csv: a simulated exam with missing cells and a wrong key, and what mirt and nlme make of it.
# Usage, in this folder: Rscript gappy.R
suppressMessages({library(mirt); library(nlme)})
set.seed(1)
persons <- 250
items <- 54
slope <- c(-0.9, exp(rnorm(items - 1, 0, 0.3)))
rows <- expand.grid(item = 1:items, person = 1:persons)[runif(persons * items) < 0.7, ]
rows$correct <- with(rows, rbinom(nrow(rows), 1, plogis(slope[item] * rnorm(persons)[person] + rnorm(items, 0.4)[item])))
noise <- rnorm(nrow(rows), 0, runif(items, 0.3, 0.6)[rows$item])
rows$seconds <- with(rows, round(exp(rnorm(items, 4, 0.4)[item] - rnorm(persons, 0, 0.3)[person] + noise)))
rows$seconds[rows$item > 12] <- NA
save <- function(table, name) write.csv(signif(table, 6), paste0("gappy-", name, ".csv"), row.names = FALSE, quote = FALSE, na = "")
save(rows, "responses")

scores <- tapply(rows$correct, rows[c("person", "item")], mean)
colnames(scores) <- paste0("i", 1:items)
priors <- sprintf("F = 1-%d\nPRIOR = (1-%d, a1, norm, 1, 0.7), (1-%d, d, norm, 0, 3)", items, items, items)
for (name in c("plain", "priors")) {
  fit <- mirt(scores, if (name == "plain") 1 else mirt.model(priors), "2PL", SE = TRUE, TOL = 1e-7, verbose = FALSE)
  table <- t(sapply(coef(fit, printSE = TRUE)[1:items], function(item) c(item[, "a1"], item[, "d"])))
  colnames(table) <- c("discrimination", "discrimination_se", "intercept", "intercept_se")
  save(data.frame(item = 1:items, table), paste0("mirt-", name))
}

timed <- transform(na.omit(rows), item = factor(item))
fit <- lme(log(seconds) ~ 0 + item, timed, ~ 1 | person, weights = varIdent(form = ~ 1 | item), method = "ML")
spreads <- fit$sigma * coef(fit$modelStruct$varStruct, unconstrained = FALSE, allCoef = TRUE)[levels(timed$item)]
save(data.frame(item = 1:12, time_intensity = fixef(fit), time_intensity_se = sqrt(diag(vcov(fit))), time_discrimination = 1 / spreads), "nlme-items")
save(data.frame(person = as.integer(rownames(ranef(fit))), speed = -ranef(fit)[[1]]), "nlme-persons")
