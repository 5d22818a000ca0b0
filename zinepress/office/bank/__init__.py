"""The variant bank: taking variants in, and filling orders for copies."""
