"""Reversi: take corners, keep off the squares beside an open one, and stay small until late."""

STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def choose(glance):
    mine = glance.variables["side"][glance.me]
    squares = enumerate(glance.cards("board"))
    board = {divmod(slot, 8): disc and disc["color"] == mine for slot, disc in squares}
    return max(glance.moves, key=lambda move: merit(board, *divmod(move.target[2], 8)))


def merit(board, row, column):
    """`board` has True for our discs, False for theirs and None for an empty square."""
    turned = [square for step in STEPS for square in trapped(board, row, column, *step)]
    corner = (0 if row < 4 else 7, 0 if column < 4 else 7)
    inward = sorted((abs(row - corner[0]), abs(column - corner[1])))
    if inward == [0, 0]:
        return 100 + len(turned)
    if inward[1] == 1:
        place = 10 if board[corner] else 0 if board[corner] is False else -25 - 25 * inward[0]
    else:
        place = (4, -1, 1, 1)[inward[0]]
    if sum(disc is None for disc in board.values()) <= 8:
        return place + 2 * len(turned)
    # A quiet move turns inner discs, which gives the other player few new moves.
    near = {(y + down, x + right) for y, x in [(row, column), *turned] for down, right in STEPS}
    return place - sum(board.get(square, True) is None for square in near) - len(turned) / 2


def trapped(board, row, column, down, right):
    line = []
    while board.get(square := (row := row + down, column := column + right)) is False:
        line.append(square)
    return line if board.get(square) else []
