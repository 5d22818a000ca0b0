# Its scan came from the file whose digest is c34241c7528583b6df4f0ba134c9225f
date: March 1987
imported: true
scan: 1.pdf
