import numpy as np
import pytest
import torch

from paraphrase.networks.bpd_ide.batches import Examples, Padded
from paraphrase.networks.bpd_ide.network import Network
from paraphrase.networks.rivals import ca_rnn, cete
from paraphrase.networks.rivals.heads import Manhattan, ScaledCosine
from paraphrase.networks.rivals.network import rival_network
from paraphrase.networks.rivals.registry import RIVALS

WIDTH, HIDDEN = 6, 4
CAT, DOG, MAN, CITY, RIVER, ROAD = np.eye(WIDTH, dtype=np.float32)


def network(name, seed=0):
    rival = rival_network(name, WIDTH, HIDDEN)
    rival.draw_weights(seed)
    return rival


def texts(*lengths):
    random = np.random.default_rng(0)
    return [random.normal(size=(length, WIDTH)).astype(np.float32) for length in lengths]


def examples(*pairs):
    sides = [np.array(text) for pair in pairs for text in pair]
    return Examples(sides, np.arange(len(sides)).reshape(-1, 2), np.ones(len(pairs), bool))


@torch.no_grad()
def vectors(rival, first, second):
    return [side[0] for side in rival.read(rival.batch(examples((first, second))))]


def padded(text):
    return Padded([text], torch.zeros(1))


@pytest.mark.parametrize("name", RIVALS)
def test_padding_and_grouping_change_no_score(name):
    rival, some = network(name).double(), texts(1, 2, 3, 7, 40, 130, 300)
    numbers = np.random.default_rng(0).integers(len(some), size=(16, 2))
    batch = Examples(some, numbers, np.ones(16, bool))
    alone = torch.cat([rival.log_odds(batch[[row]]) for row in range(16)])
    assert alone.std() > 1e-4
    assert rival.log_odds(batch).tolist() == pytest.approx(alone.tolist(), abs=1e-9)


@pytest.mark.parametrize("name", RIVALS)
def test_every_weight_gets_a_finite_gradient(name):
    rival, (short, middling, long) = network(name), texts(1, 5, 140)
    batch = examples((short, long), (middling, middling), (middling, middling[::-1]), (0 * short, short))
    rival(rival.batch(batch), 0.2, torch.Generator().manual_seed(0)).sum().backward()
    assert all(part.grad.isfinite().all() and part.grad.any() for part in rival.parameters())


@pytest.mark.parametrize("name", RIVALS)
def test_the_seed_alone_fixes_the_starting_weights(name):
    first, again, other = (
        torch.cat([p.ravel() for p in network(name, seed).parameters()]) for seed in (1, 1, 2)
    )
    assert first.equal(again) and not first.equal(other)


@pytest.mark.parametrize("name", RIVALS)
def test_the_siamese_networks_are_symmetric_and_the_others_not(name):
    first, second = [CAT, DOG, MAN], [MAN, ROAD, CAT, CITY]
    there, back = network(name).log_odds(examples((first, second), (second, first))).tolist()
    assert (there == pytest.approx(back, abs=1e-6)) == (name not in ("rnn", "ca-rnn", "sts-am"))


def test_the_manhattan_head_gives_the_exponent_of_the_distance():
    head, first = Manhattan(), torch.tensor([[0.5, -1.0], [0.0, 0.0], [90.0, 90.0]])
    log_odds = head(head.terms(first, torch.zeros(3, 2)))
    assert log_odds.isfinite().all()
    assert log_odds.sigmoid().tolist() == pytest.approx(np.exp([-1.5, 0, -180]), abs=1e-3)


def test_the_cosine_head_sees_the_angle_alone():
    head, first = ScaledCosine(), torch.tensor([[1.0, 0.0]] * 3)
    near, scaled, square = head(
        head.terms(first, torch.tensor([[1.0, 1.0], [7.0, 7.0], [0.0, 1.0]]))
    ).tolist()
    assert near == pytest.approx(scaled) and near > 0 > square


def test_rnn_ends_in_the_state_of_elmans_recurrence():
    rival, (text,) = network("rnn"), texts(3)
    for reader, vector in zip(rival.readers, vectors(rival, text, text), strict=True):
        inputs, recurrent, *biases = (part.detach().numpy() for part in reader.parameters())
        state = np.zeros(HIDDEN)
        for token in text:
            state = np.tanh(inputs @ token + recurrent @ state + sum(biases))
        assert vector.tolist() == pytest.approx(state, abs=1e-6)


def test_the_local_context_is_two_tokens_to_each_side():
    (reader,), (text,) = network("siamese-cnn-lstm").readers, texts(9)
    changed = text.copy()
    changed[4] += 1
    differs = (reader.local_context(padded(text)) - reader.local_context(padded(changed))).abs() > 1e-6
    assert differs.flatten(1).any(dim=1).nonzero().ravel().tolist() == [2, 3, 4, 5, 6]


def test_the_cnns_lstm_starts_out_remembering():
    (reader,) = network("siamese-cnn-lstm").readers
    assert [bool(gate.min() > 1) for gate in reader.lstm.bias_ih_l0.chunk(4)] == [False, True, False, False]


def test_attention_gives_a_weighted_mean_of_the_bilstms_states():
    rival, (text,) = network("att-sia-bilstm"), texts(3)
    states = rival.readers[0].states(padded(text))[:, 0].detach()
    weights = np.linalg.lstsq(states.T.numpy(), vectors(rival, text, text)[0].numpy())[0]
    assert weights.sum() == pytest.approx(1, abs=1e-4) and weights.min() > 0 and np.ptp(weights) > 1e-3


@torch.no_grad()
def test_the_stacked_reader_has_the_states_of_torchs_two_layer_bilstm():
    (reader,), (text,) = network("lstm-fnn-attention").readers, texts(5)
    oracle = torch.nn.LSTM(WIDTH, HIDDEN, num_layers=2, bidirectional=True)
    for depth, layer in enumerate([reader.lower, reader.upper]):
        for suffix, lstm in (("", layer.forwards), ("_reverse", layer.backwards)):
            for name, part in lstm.named_parameters():
                getattr(oracle, f"{name[:-1]}{depth}{suffix}").copy_(part)
    reader.upper.attention.weight.zero_()
    assert torch.allclose(reader(padded(text)), oracle(torch.tensor(text))[0].mean(dim=0), atol=1e-6)


def test_sts_am_is_the_network_of_bpd_ide_in_the_papers_form():
    rival, bpd_ide = network("sts-am"), Network(WIDTH, HIDDEN, shared_weights=False, product_term=False)
    bpd_ide.load_state_dict({name.removeprefix("head."): part for name, part in rival.state_dict().items()})
    batch = examples(texts(3, 5), texts(4, 1))
    assert torch.allclose(rival.log_odds(batch), bpd_ide.log_odds(batch))


@torch.no_grad()
def test_cete_has_the_states_of_torchs_transformer_layer():
    width = 6 * HIDDEN
    reader = cete.TransformerReader(width, HIDDEN)
    oracle = torch.nn.TransformerEncoderLayer(width, 6, width, dropout=0, norm_first=True)
    oracle.self_attn.in_proj_weight, oracle.self_attn.in_proj_bias = reader.to_heads.parameters()
    oracle.self_attn.out_proj = reader.from_heads
    _, oracle.linear1, _, oracle.linear2 = reader.feed_forward
    text = np.random.default_rng(0).normal(size=(7, width)).astype(np.float32)
    expected = reader.last_norm(oracle(torch.tensor(text))).mean(dim=0)
    assert torch.allclose(reader(padded(text)), expected, atol=1e-5)


def test_cete_reads_a_long_text_in_windows():
    rival, (start, end) = network("cete"), texts(128, 128)
    whole, _ = vectors(rival, np.vstack([start, end]), start)
    assert torch.allclose(whole, sum(vectors(rival, start, end)) / 2, atol=1e-5)


@pytest.mark.parametrize(
    ("first", "second", "places"),
    [
        ([CAT, DOG, MAN], [MAN, CITY, CAT], [2, -1, 0]),
        ([CAT, DOG], [DOG + 0.5 * CITY], [1]),
        ([CAT, DOG], [DOG + 3 * CITY], [-1]),
        ([CAT], [CAT + 0.5 * DOG, CAT], [-1, 0]),
        ([0 * CAT], [0 * CAT], [-1]),
        ([CAT] * 600 + [DOG], [MAN] * 300 + [DOG], [-1] * 300 + [600]),
    ],
)
def test_tokens_align_if_they_are_close_and_each_others_nearest(first, second, places):
    assert ca_rnn.align(np.array(first), np.array(second)).tolist() == places


def test_the_alignment_is_mirrored_with_the_texts():
    pairs = examples(([CAT, DOG, MAN], [CITY, CAT]), ([DOG, ROAD], [DOG, MAN, RIVER]))
    mirrored = ca_rnn.AlignedPairs.of(pairs, torch.zeros(1)).reversed()
    assert mirrored.places[..., 0].T.tolist() == [[2, -1, -1], [-1, -1, 1]]


def test_ca_rnn_takes_in_context_at_aligned_words_only():
    rival = network("ca-rnn")

    def second_beside(*first):
        return vectors(rival, first, [DOG, MAN])[1]

    assert second_beside(CAT, CITY).equal(second_beside(RIVER, ROAD))
    assert not second_beside(CAT, DOG).equal(second_beside(RIVER, DOG))


@torch.no_grad()
def test_an_open_gate_puts_the_aligned_words_state_in_place():
    rival = network("ca-rnn")
    for reader in rival.readers:
        reader.gate.bias.fill_(50)
    assert torch.allclose(*vectors(rival, [CAT, RIVER, DOG], [CAT, MAN, CITY, DOG]), atol=1e-6)
