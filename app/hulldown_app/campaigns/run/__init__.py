"""Running a campaign: players, results and refits."""
