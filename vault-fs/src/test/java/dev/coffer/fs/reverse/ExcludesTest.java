package dev.coffer.fs.reverse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExcludesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      *.tmp        | a/b/.x.tmp | true
      *.tmp        | x.tmpl     | false
      b            | a/ab       | false
      /b           | b          | true
      ./b          | a/b        | false
      a/*          | a/b        | true
      a//b         | a/b        | true
      a/*.c        | a/b/x.c    | false
      a/b          | x/a/b      | false
      a/**.c       | a/b/x.c    | true
      **/a/b       | a/b        | true
      **/a/b       | x/y/a/b    | true
      *.{iso,img}  | x.img      | true
      [!a-c]?      | in/d1      | true
      \\*          | a          | false
      *.TMP        | x.tmp      | false
      e\u0301      | \u00e9     | true
      \u00e9       | e\u0301    | true
      """)
  void aGlobMatchesANameAnywhereOrAPathFromTheTop(String glob, String path, boolean matches) {
    assertThat(new Excludes(List.of(glob)).match(path, false)).isEqualTo(matches);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/", ".", "../a", "a/./b", "[a", "{a", "a\\"})
  void aGlobThatCanMatchNothingIsRefused(String glob) {
    assertThatThrownBy(() -> new Excludes(List.of(glob)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("'" + glob + "'");
  }
}
