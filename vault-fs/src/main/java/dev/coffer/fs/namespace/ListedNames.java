package dev.coffer.fs.namespace;

import dev.coffer.fs.volume.Name;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The names of one listing, from which it predicts a program's next lookups. {@code rm}, {@code
 * find} and {@code tar} take names as they are listed, shells and {@code rsync} sort them, and
 * {@code cp} goes by inode numbers.
 */
final class ListedNames {
  /** How many names a program may skip, and still count as going in an order. */
  private static final int MAX_STEP = 4;

  /** Whether a program has removed one of these names. */
  volatile boolean isBeingEmptied;

  private final List<String> names;
  private List<Order> orders = List.of();

  private static final class Order {
    final List<String> names;
    final Map<String, Integer> positions = new HashMap<>();
    int last = -1;

    Order(List<String> names) {
      this.names = names;
      names.forEach(name -> positions.put(name, positions.size()));
    }

    /** Tells whether a name goes on from the one before. Programs may skip a few names. */
    boolean follows(String name) {
      int before = last;
      last = positions.getOrDefault(name, -1);
      return before >= 0 && last > before && last - before <= MAX_STEP;
    }

    List<String> next(int count) {
      return names.subList(last + 1, Math.min(names.size(), last + 1 + count));
    }
  }

  ListedNames(List<Name> names) {
    this.names = names.stream().map(Name::text).toList();
  }

  int size() {
    return names.size();
  }

  /**
   * Notes that a name is used. Returns none unless the last two were in one of the usual orders.
   */
  synchronized List<String> expectedAfter(String name, int count, ToLongFunction<String> inodeOf) {
    if (orders.isEmpty()) {
      // A number may change at any time, which sorting cannot bear.
      Map<String, Long> inodes = new HashMap<>();
      names.forEach(each -> inodes.put(each, inodeOf.applyAsLong(each)));
      orders =
          List.of(
              new Order(names),
              sorted(Comparator.naturalOrder()),
              sorted(Comparator.comparingLong(each -> inodes.getOrDefault(each, 0L))));
    }
    List<String> expected = List.of();
    for (Order order : orders) {
      if (order.follows(name) && expected.isEmpty()) {
        expected = order.next(count);
      }
    }
    return expected;
  }

  private Order sorted(Comparator<String> comparator) {
    return new Order(names.stream().sorted(comparator).toList());
  }
}
