"""Search for keys that finish a level of chapter 8, changing them only five times a second."""

import copy
import heapq
import itertools
from collections import deque

FRAMES = 12  # for which the keys stay as they are, so no route needs a finger quicker than that
CHOICES = [(way, held) for way in (1, -1, 0) for held in (False, True)]


def distances(world, tile):
    """How many tiles each free tile is from the goal, for a bird that must stay near a floor."""
    springs = {(x + dx, y + dy) for x, y in world.springs for dx in range(-3, 4) for dy in range(9)}
    floors = {(x, y) for x, y in world.walls if (x, y + 1) not in world.walls}
    low = {(x + dx, y + dy) for x, y in floors for dx in range(-2, 3) for dy in range(1, 5)}
    free = (springs | low) - world.walls
    found = dict.fromkeys(world.goals, 0)
    waiting = deque(sorted(found))
    while waiting:
        x, y = at = waiting.popleft()
        for beside in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if (
                beside not in found
                and beside not in world.walls
                and 0 <= beside[1] * tile < world.height + 5 * tile
            ):
                is_easy = beside in free or beside[1] > y  # a fall is always easy
                if is_easy:
                    found[beside] = found[at] + 1
                    waiting.append(beside)
    return found


def branch(world):
    twin = copy.copy(world)
    twin.hero, twin.progress = copy.copy(world.hero), copy.copy(world.progress)
    twin.enemies, twin.coins, twin.news = list(map(copy.copy, world.enemies)), set(), []
    return twin


def find_route(game, world, most=20_000):
    """Return a (direction, jump key held) for each FRAMES frames, or None. It is never hurt."""
    far, order = distances(world, game.TILE), itertools.count()
    waiting, seen = [(0, next(order), world, ())], set()
    while waiting and len(seen) < most:
        *_, before, route = heapq.heappop(waiting)
        for way, held in CHOICES:
            after = branch(before)
            if held and not (route and route[-1][1]):
                after.wish = game.EARLY_TIME
            for _ in range(FRAMES):
                after.update(1 / 60, way, held)
            if after.state == "finished":
                return [*route, (way, held)]
            hero = after.hero
            state = hero.x // 16, hero.y // 16, hero.vy // 200, held
            tile = game.tile_at(hero.x + hero.width / 2, hero.y)
            if after.state == "playing" and state not in seen and hero.y >= 0:
                seen.add(state)
                cost = far.get(tile, 999) + len(route) / 2
                heapq.heappush(waiting, (cost, next(order), after, (*route, (way, held))))
    return None
