package dev.coffer.fs.layers;

import dev.coffer.fs.store.Store;
import java.util.List;

/** The padding layer. */
final class Padder extends Tier {
  private final Tier member;
  private final Store store;

  Padder(Layer layer, Tier member, Seal seal) {
    super(layer);
    this.member = member;
    this.store = meter.around(Store.class, new PaddedStore(member.store(), seal));
  }

  @Override
  Store store() {
    return store;
  }

  @Override
  List<Tier> below() {
    return List.of(member);
  }
}
