import static org.assertj.core.api.Assertions.*;

import java.util.*;
import org.junit.jupiter.api.Test;

class FluentTest {
    final Cart cart = new Cart().add("tea").add("milk").add("tea");

    @Test void numbers() { assertThat(cart.count()).isEqualTo(3).isPositive().isBetween(1L, 3L); assertThat(cart.price()).isCloseTo(0.3, within(1e-9)); }
    @Test void failsOnNumber() { assertThat(cart.count()).as("the count").isLessThan(3); }
    @Test void text() { assertThat(cart.at(0)).startsWith("t").contains("e", "a").hasSize(3).matches("[a-z]+").isEqualToIgnoringCase("TEA"); }
    @Test void failsOnText() { assertThat(cart.at(0)).doesNotContain("e"); }
    @Test void lists() { assertThat(cart.items()).containsExactly("tea", "milk", "tea").containsOnly("milk", "tea").allMatch(item -> item.length() > 2); }
    @Test void failsOnOrder() { assertThat(cart.items()).containsExactly("tea", "tea", "milk"); }
    @Test void failsOnCounts() { assertThat(cart.items()).containsExactlyInAnyOrder("tea", "milk", "milk"); }
    @Test void extracted() { assertThat(cart.items()).extracting(String::length).containsExactlyElementsOf(List.of(3, 4, 3)); }
    @Test void arrays() { assertThat(cart.lengths()).containsExactly(3, 4, 3).containsExactly(new int[] {3, 4, 3}).isEqualTo(new int[] {3, 4, 3}); }
    @Test void longs() { assertThat(new long[] {1}).containsExactly(1); assertThat(new int[][] {{1}}).isEqualTo(new int[][] {{1}}); assertThat(new char[] {'a'}).contains('a'); }
    @Test void failsOnArray() { assertThat(cart.lengths()).isEmpty(); }
    @Test void maps() { assertThat(cart.tally()).containsOnly(entry("tea", 2), entry("milk", 1)).containsEntry("tea", 2).isEqualTo(Map.of("tea", 2, "milk", 1)); }
    @Test void failsOnMap() { assertThat(cart.tally()).containsKey("jam"); }
    @Test void optionals() { assertThat(cart.first()).isPresent().contains("tea"); assertThat(new Cart().first()).isEmpty(); }
    @Test void streams() { assertThat(cart.items().stream().distinct()).containsExactly("tea", "milk"); }
    @Test void fields() { assertThat(new Cart().add("a")).usingRecursiveComparison().isEqualTo(new Cart().add("a")); }
    @Test void failsWithoutEquals() { assertThat(new Cart()).isEqualTo(new Cart()); }
    @Test void throwing() { assertThatExceptionOfType(IllegalArgumentException.class).isThrownBy(() -> cart.add("")).withMessage("no name"); }
    @Test void thrownBy() { assertThatThrownBy(() -> cart.add(null)).isInstanceOf(RuntimeException.class).hasMessageContaining("name"); }
    @Test void failsOnMessage() { assertThatIllegalArgumentException().isThrownBy(() -> cart.add("")).withMessage("empty"); }
    @Test void failsToThrow() { assertThatThrownBy(() -> cart.add("jam")); }
    @Test void failsByThrowing() { assertThatCode(() -> cart.at(9)).doesNotThrowAnyException(); }
}
