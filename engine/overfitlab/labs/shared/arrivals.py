"""How many things are on show at each step of a playback that adds them."""


def growing_counts(total: int, one_by_one: int) -> list[int]:
    """1, 2, 3, … up to `one_by_one`, and then a quarter more at each step, ending on `total`."""
    counts = list(range(1, min(total, one_by_one) + 1))
    while counts and counts[-1] < total:
        counts.append(min(round(1.25 * counts[-1]), total))
    return counts
