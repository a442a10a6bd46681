"""Questions with every card known: verdicts, scores, challenges, reasons and reviews."""
