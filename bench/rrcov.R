# Prints the seconds that Linda and QdaCov take to fit, or nothing if rrcov is not installed.
if (!requireNamespace("rrcov", quietly = TRUE)) quit()
arguments <- commandArgs(trailingOnly = TRUE)
data <- matrix(readBin(arguments[1], "double", file.size(arguments[1]) / 8), nrow = as.integer(arguments[2]))
for (rule in list(rrcov::Linda, rrcov::QdaCov)) {
  cat(system.time(rule(data[, -1], factor(data[, 1])))[["elapsed"]], "\n")
}
