"""For the commands that need a home to be there already."""

from argparse import Namespace

from pragsum.profile import Profile
from resources.home import Home
from resources.home_setup import prepare_home


def existing_home(arguments: Namespace) -> Home:
    home = Home.find(arguments.home)
    Profile.find(home.root)
    prepare_home(home)
    return home
