//! Vectors of search nodes, for listing.
