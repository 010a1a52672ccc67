"""From a recipe to a trained, scored model folder. `work.train` is the way in."""
