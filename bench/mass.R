# Prints, for lda and then qda: seconds to fit, seconds to predict, and the first row's posteriors.
arguments <- commandArgs(trailingOnly = TRUE)
data <- matrix(readBin(arguments[1], "double", file.size(arguments[1]) / 8), nrow = as.integer(arguments[2]))
x <- data[, -1]
y <- factor(data[, 1])
for (rule in list(MASS::lda, MASS::qda)) {
  fitting <- system.time(model <- rule(x, y))[["elapsed"]]
  predicting <- system.time(found <- predict(model, x))[["elapsed"]]
  cat(fitting, predicting, format(found$posterior[1, ], digits = 15), "\n")
}
