"""The page: served in front of a virtual Pico by `oracle play`, or as one file by `oracle web`."""
