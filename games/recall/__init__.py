"""What the recall games share: the five-round form, challenges and daily boards."""
