# The benchmark's peer for the classical models: mirt's 2PL at its defaults, with EAP scores. Reading is not timed.
#   Rscript mirt_2pl.R RESPONSES.csv
suppressMessages(library(mirt))
rows <- read.csv(commandArgs(TRUE)[1], colClasses = c(person = "character", item = "character"))
scores <- tapply(rows$correct, rows[c("person", "item")], mean)
seconds <- system.time({ fit <- mirt(scores, 1, "2PL", verbose = FALSE); fscores(fit) })[["elapsed"]]
cat(sprintf('{"version": "%s", "seconds": %.3f, "logLikelihood": %.3f}\n',
            packageVersion("mirt"), seconds, extract.mirt(fit, "logLik")))
