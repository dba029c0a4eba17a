"""What the searches return, which shows and saves itself. draw/ makes scenes and exports, and player/ makes pages."""
