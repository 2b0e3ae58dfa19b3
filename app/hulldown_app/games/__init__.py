"""Games in progress, apart from the pages that show them: live, open in a tab, and kept between runs."""
