from .web import moved

moved.install()
