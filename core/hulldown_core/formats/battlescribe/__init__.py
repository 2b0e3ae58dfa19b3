"""BattleScribe's and New Recruit's catalogues."""
