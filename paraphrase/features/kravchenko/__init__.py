"""The toolkits of Kravchenko's paper: string measures, BLEU and WordNet, over English."""
