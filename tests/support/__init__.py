"""What several tests share. A test file never imports another."""
