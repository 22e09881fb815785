package dev.coffer.fs.layers;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Every member holds one share of each stripe. */
final class Striping implements Spread {
  final Stripes stripes;
  final Inspector inspector;
  private final Quorum quorum;
  private final LongSupplier epoch;

  Striping(Stripes stripes, Inspector inspector, LongSupplier epoch) {
    this.stripes = stripes;
    this.inspector = inspector;
    this.epoch = epoch;
    this.quorum = quorumOf(stripes.codec);
  }

  /** A write must reach one of any members that are enough to read, or they could read the past. */
  static Quorum quorumOf(Codec codec) {
    return new Quorum(codec.needed(), Math.max(codec.needed(), codec.total() - codec.needed() + 1));
  }

  @Override
  public Quorum quorum() {
    return quorum;
  }

  @Override
  public boolean isWhole() {
    return false;
  }

  @Override
  public int capacity() {
    return stripes.codec.capacity();
  }

  @Override
  public boolean isLevel(Copies copies) {
    return copies.stats().values().stream().allMatch(stat -> stat.type() == copies.first().type());
  }

  @Override
  public Merge merge(Merge.Task task) {
    return new StripeMerge(task, this);
  }

  @Override
  public @Nullable Stat stat(Copies copies) throws FsException {
    if (copies.stats().isEmpty()) {
      return null;
    }
    Stat stat = copies.commonest();
    if (!stat.isFile()) {
      return stat;
    }
    Stat guess = stat.withSize(stripes.sizeAtMost(stat.size()));
    if (capacity() == 1 && copies.looksAlike()) {
      return guess;
    }
    try (Handles handles = Handles.toRead(copies, sources(copies))) {
      return stat.withSize(bytes(handles).size());
    } catch (FsException e) {
      return Lending.unmeasured(guess, e);
    }
  }

  @Override
  public List<Member> sources(Copies copies) {
    return copies.holders().stream().filter(holder -> copies.stat(holder).isFile()).toList();
  }

  @Override
  public Content content(Handles handles) {
    return new StripedContent(this, stripes, handles);
  }

  StripedBytes bytes(Handles handles) {
    return bytes(handles, handles.members());
  }

  StripedBytes bytes(Handles handles, List<Member> members) {
    return new StripedBytes(
        stripes,
        quorum.toWrite(),
        members.stream().map(member -> new Shares.Source(member, handles.in(member))).toList());
  }

  Stripes.Tag newTag(int length) {
    return stripes.newTag(epoch.getAsLong(), length);
  }
}
