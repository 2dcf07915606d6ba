"""The SBTI questionnaire: content packs, and the rules that turn answers into a type."""
