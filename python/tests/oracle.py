"""The rules, stated as plainly as possible."""


def boards(size, allows=lambda row, column: True, above=()):
    row = len(above)
    if row == size:
        yield above
        return
    for column in range(size):
        if allows(row, column) and all(abs(column - c) not in (0, row - r) for r, c in enumerate(above)):
            yield from boards(size, allows, (*above, column))


def grid(board):
    return ["".join("Q" if column == queen else "." for column in range(len(board))) for queen in board]
