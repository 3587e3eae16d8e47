"""Walks the product's state space in step with a brute-force one."""


def paired_states(space, truth):
    """Each brute-force state with its number. Checks that both allow the same steps."""
    numbers, queue = {truth.initial: 0}, [truth.initial]
    for state in queue:
        count = space.expand(numbers[state])
        found = {
            space.task.steps[space.operators[at]].code: space.successors[at] for at in range(count)
        }
        assert len(found) == count
        assert sorted(found) == sorted(code for code, _, _ in truth.edges[state])
        for code, _, successor in truth.edges[state]:
            if successor not in numbers:
                numbers[successor] = found[code]
                queue.append(successor)
            assert numbers[successor] == found[code]
    return numbers
