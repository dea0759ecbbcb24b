import hashlib
import hmac
from collections import Counter

from yatzy.dice import Throw, commitment, dice_from, face_of
from yatzy.game import Game
from yatzy.moves import Roll, Score, play
from yatzy.rules import CLASSIC

SECRET = bytes(range(32))


def published_formula(message):
    digest = hmac.new(SECRET, message.encode(), hashlib.sha256).digest()
    return next(byte for byte in digest if byte < 252) % 6 + 1


def test_a_game_names_its_throws_as_the_formula_says():
    game = Game.new(CLASSIC, [False, False])
    moves = [Roll(0), Score(0, "ones"), Roll(1, salt="Salt9"), Score(1, "ones")]
    for move in [*moves, Roll(0), Score(0, "twos"), Roll(1), Roll(1), Roll(1, (0, 2))]:
        game = play(game, move, dice_from(SECRET))
    names = ["1:0", "2:0", "1:2", "2:1", "2:2"]
    assert list(game.turn.dice) == [published_formula(f"Salt9:1:1:{name}") for name in names]


def test_every_face_has_the_same_number_of_bytes():
    faces = Counter(face_of(bytes([byte])) for byte in range(252))
    assert faces == dict.fromkeys(range(1, 7), 42)


def test_high_bytes_are_passed_over():
    assert face_of(bytes([252, 255, 8])) == 3


def test_a_digest_of_only_high_bytes_is_hashed_again():
    digest = b"\xff" * 32
    assert face_of(digest) == hashlib.sha256(digest).digest()[0] % 6 + 1


def test_the_salt_changes_the_dice():
    source = dice_from(SECRET)
    assert source(Throw("a", 0, 0, 0), 30) != source(Throw("b", 0, 0, 0), 30)


def test_the_commitment_is_the_hash_of_the_secret_bytes():
    assert commitment(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
