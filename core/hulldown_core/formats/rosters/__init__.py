"""Lists as BattleScribe and New Recruit save and export them."""
