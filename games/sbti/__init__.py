"""The SBTI questionnaire: its packs, page and report."""
