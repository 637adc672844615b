"""Drags something onto a window by XDND, as a file manager does, and prints how that ended.

The arguments are the window's id, the data, and the types that it is offered in.
"""

import ctypes
import sys

from pyglet.libs.x11 import xlib

_VERSION = 5
_ATOM = 4


def drag(target, data, kinds):
    display = xlib.XOpenDisplay(None)
    root = xlib.XDefaultRootWindow(display)
    source = xlib.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def store(window, name, kind, bits, values):
        pointer = ctypes.cast(values, ctypes.POINTER(ctypes.c_ubyte))
        xlib.XChangeProperty(display, window, name, kind, bits, 0, pointer, len(values))

    def send(name, *values):
        event = xlib.XEvent()
        event.xclient.type, event.xclient.format = xlib.ClientMessage, 32
        event.xclient.window, event.xclient.message_type = target, atom(name)
        event.xclient.data.l[: len(values) + 1] = [source, *values]
        xlib.XSendEvent(display, target, False, 0, event)

    def answer(request):
        text = ctypes.create_string_buffer(data, len(data))
        store(request.requestor, request.property, request.target, 8, text)
        event = xlib.XEvent()
        event.xselection.type = xlib.SelectionNotify
        for field in ("requestor", "selection", "target", "property"):
            setattr(event.xselection, field, getattr(request, field))
        xlib.XSendEvent(display, request.requestor, False, 0, event)

    offered = list(map(atom, kinds))
    store(source, atom("XdndTypeList"), _ATOM, 32, (xlib.Atom * len(offered))(*offered))
    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, xlib.CurrentTime)
    send("XdndEnter", _VERSION << 24 | (len(offered) > 3), *offered[:3])
    send("XdndPosition", 0, 300 << 16 | 300, 0, atom("XdndActionCopy"))
    send("XdndDrop")
    while True:
        xlib.XNextEvent(display, event := xlib.XEvent())
        if event.type == xlib.SelectionRequest:
            answer(event.xselectionrequest)
        elif event.xclient.message_type == atom("XdndFinished"):
            return "taken" if event.xclient.data.l[1] & 1 else "refused"


if __name__ == "__main__":
    print(drag(int(sys.argv[1]), sys.argv[2].encode(), sys.argv[3:]))
