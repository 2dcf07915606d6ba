"""Split the tone: solo runs, and preregistered experiments that anyone can check."""
