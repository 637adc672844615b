"""Drop files made from the formats' descriptions."""


def door32(name="Wren", kind=0, handle=0, minutes=45, emulation=1, software="Some BBS"):
    lines = [kind, handle, 38400, software, 12, "A Caller", name, 30, minutes, emulation, 3]
    return "".join(f"{line}\r\n" for line in lines).encode("cp437")


def dorinfo(first="WREN", last="", graphics=1):
    lines = ["BBS", "A", "SYSOP", "COM1", "38400 BAUD,N,8,1", 0, first, last, "", graphics, 30, 45]
    return "".join(f"{line}\n" for line in lines).encode("cp437")


def door_sys(length=52, alias="Wren", graphics="GR"):
    lines = {4: 3, 10: "A Caller", 14: "SECRET", 18: 2700, 19: 45, 20: graphics, 26: 12, 36: alias}
    return "".join(f"{lines.get(n, 0)}\r\n" for n in range(1, length + 1)).encode("cp437")
