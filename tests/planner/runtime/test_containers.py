import heapq

from hypothesis import given, strategies as st

from planner import Budget
from planner.runtime.arrays import grown, zeros
from planner.runtime.bucket_queue import BucketQueue
from planner.runtime.rows import Rows

# Multiples of 1021 share a slot among the recent buckets.
KEYS = st.sampled_from([0, 1, 2, 1021, 2042, 4 * 10**18]) | st.integers(0, 5000)


@given(st.lists(st.tuples(KEYS, KEYS) | st.sampled_from(["pop", "pop", "pop", "clear"])))
def test_the_queue_behaves_like_a_stable_heap(commands):
    queue, heap = BucketQueue(Budget()), []
    for item, command in enumerate(commands + ["pop"] * len(commands)):
        if command == "clear":
            queue.clear()
            heap.clear()
        elif command != "pop":
            queue.push(*command, item)
            heapq.heappush(heap, (*command, item))
        elif heap:
            key, _, first = heapq.heappop(heap)
            assert (queue.pop(), queue.popped_key) == (first, key)
        assert bool(queue.bucket_count) == bool(heap)


def test_the_queue_grows():
    queue, keys = BucketQueue(Budget()), [item * 7919 % 3001 for item in range(9000)]
    for item, key in enumerate(keys):
        queue.push(key, 0, item)
    assert [queue.pop() for _ in keys] == sorted(range(9000), key=keys.__getitem__)


@given(st.lists(st.sets(st.integers(0, 9))))
def test_inverted_rows(sets):
    inverse = Rows(Budget(), sets).inverted(10)
    for item in range(10):
        assert inverse.row(item) == [row for row, items in enumerate(sets) if item in items]


def test_a_grown_array_keeps_its_contents():
    array = zeros("q", 2)
    array[1] = -(2**40)
    assert list(grown(array, 5, Budget())) == [0, -(2**40), 0, 0, 0]
