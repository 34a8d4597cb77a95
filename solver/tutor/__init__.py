"""Everything about students' programs."""
