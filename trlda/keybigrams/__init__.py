"""The paper's cascade, which finds a topic's key-bigrams: TextRank, LDA, local density."""
