"""Fills the screen with a window from which a file can be dragged. It hides once a drag begins."""
import pathlib
import sys

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gtk

window = Gtk.Window()
window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
window.drag_source_add_uri_targets()
window.connect("drag-begin", lambda *_: window.iconify())
window.connect("drag-data-get", lambda _, __, data, *___: data.set_uris([pathlib.Path(sys.argv[1]).as_uri()]))
window.connect("drag-end", Gtk.main_quit)
window.connect("focus-in-event", lambda *_: pathlib.Path("ready").touch())
window.maximize()
window.show_all()
Gtk.main()
