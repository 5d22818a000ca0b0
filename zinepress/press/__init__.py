"""Runs the stages: reckoning, building, editing, releasing and live proofs."""
