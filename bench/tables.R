# Writes real classification tables from the packages MASS and mlbench as CSV files: Rscript tables.R FOLDER
# Each package's help page names the people who collected them.
folder <- commandArgs(trailingOnly = TRUE)[1]

write_table <- function(name, package, label, drop = NULL) {
  table <- na.omit(get(data(list = name, package = package)))
  features <- table[setdiff(names(table), c(label, drop))]
  write.csv(cbind(features, label = interaction(table[label])), file.path(folder, paste0(name, ".csv")), row.names = FALSE)
}

write_table("biopsy", "MASS", "class", "ID")
write_table("crabs", "MASS", c("sp", "sex"), "index")
write_table("fgl", "MASS", "type")
write_table("Pima.te", "MASS", "type")
for (name in c("DNA", "HouseVotes84", "Ionosphere", "Shuttle", "Sonar", "Soybean", "Vehicle")) {
  write_table(name, "mlbench", "Class")
}
write_table("LetterRecognition", "mlbench", "lettr")
write_table("Satellite", "mlbench", "classes")
