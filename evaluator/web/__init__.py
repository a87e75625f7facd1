"""The web app. It holds no rule of its own: it calls the public functions, and shows what they return."""
