import static org.junit.jupiter.api.Assertions.*;

import java.io.*;
import java.time.Duration;
import java.util.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

// Here and in the other test files, a test fails if and only if its name starts with "fails".
abstract class WithCart {
    Cart cart;

    @BeforeEach void make() { cart = new Cart(); }

    @Test void inherited() { assertNotNull(cart); }
}

class FiveTest extends WithCart {
    static String first;

    @BeforeAll static void choose() { first = "tea"; }
    @BeforeEach void fill() { cart.add(first).add("milk"); }
    @AfterEach void notEmptied() { assertFalse(cart.items().isEmpty()); }

    @Test void widens() { assertEquals(2, cart.count()); assertEquals('t', cart.initial()); assertEquals(Long.valueOf(2), cart.count()); }
    @Test void failsOnClass() { assertEquals((Object) 2, (Object) cart.count()); }
    @Test void close() { assertEquals(0.3, cart.add("a").price(), 1e-9); assertNotEquals(0.3, cart.price()); }
    @Test void failsExactly() { assertEquals(0.3, cart.add("a").price()); }
    @Test void arrays() { assertArrayEquals(new int[] {3, 4}, cart.lengths(), () -> "lengths"); }
    @Test void failsOnArray() { assertArrayEquals(new int[] {3}, cart.lengths()); }
    @Test void lists() { assertIterableEquals(List.of("tea", "milk"), cart.items()); assertSame(cart, cart.add("a")); }
    @Test void throwing() { assertEquals("no name", assertThrows(RuntimeException.class, () -> cart.add("")).getMessage()); }
    @Test void failsToThrow() { assertThrows(IllegalArgumentException.class, () -> cart.add("a")); }
    @Test void failsOnSubclass() { assertThrowsExactly(RuntimeException.class, () -> cart.add(null)); }
    @Test void failsByException() { cart.at(2); }
    @Test void failsInTearDown() { cart.items().clear(); }
    @Test void failsOneOfAll() { assertAll("all", () -> assertTrue(true), () -> assertNull(cart)); }
    @Test void failsOutright() { fail("not yet"); }
    @Test void inTime() { assertTimeout(Duration.ofSeconds(9), () -> { cart.at(0); }); assertDoesNotThrow(() -> cart.count()); assertDoesNotThrow(() -> cart.items().sort(null)); assertDoesNotThrow(cart::count); String item = assertDoesNotThrow(() -> cart.at(0)); assertEquals("milk", item); }
    @RepeatedTest(1) void repeated() { assertInstanceOf(List.class, cart.items()); }
    @Disabled @Test void off() { fail(); }

    @Test void console() {
        PrintStream out = System.out;
        ByteArrayOutputStream seen = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream("Ada\n".getBytes()));
        System.setOut(new PrintStream(seen));
        Cart.main(new String[0]);
        System.setOut(out);
        assertEquals("Hello, Ada!" + System.lineSeparator(), seen.toString());
    }

    @ParameterizedTest @ValueSource(ints = {0, -1, Integer.MAX_VALUE}) void values(long n) { assertEquals(0, Cart.twice((int) n) % 2); }
    @ParameterizedTest @ValueSource(strings = {"a", "b" + "c"}) void failsOnValues(String item) { assertEquals(item, cart.at(0)); }
    @ParameterizedTest @NullAndEmptySource void empties(String item) { assertThrows(Exception.class, () -> cart.add(item)); }
    @ParameterizedTest @EnumSource(value = Cart.Size.class, names = "LARGE") void sizes(Cart.Size size) { assertEquals(1, size.ordinal()); }

    @ParameterizedTest
    @CsvSource({"1, 2.0, SMALL, 'a, ''b''', true", " -3 ,-6,LARGE,,false"})
    void csv(int n, double doubled, Cart.Size size, String text, boolean isFirst) {
        assertEquals(doubled, Cart.twice(n));
        assertEquals(isFirst ? "a, 'b'" : null, text);
        assertEquals(isFirst, size == Cart.Size.SMALL);
    }

    static Stream<Arguments> made() { return Stream.of(Arguments.of(0, "tea"), Arguments.of(1, "milk")); }
    @ParameterizedTest @MethodSource void made(int index, String item) { assertEquals(item, cart.at(index)); }

    @Nested class WithThree {
        @BeforeEach void more() { cart.add("jam"); }

        @Test void nested() { assertEquals(3, cart.count()); }
        @Test void failsNested() { assertEquals(2, cart.count()); }
    }
}

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class InOrderTest {
    Cart cart = new Cart();

    @Test @Order(2) void afterwards() { assertEquals(1, cart.count()); }
    @Test @Order(1) void atFirst() { cart.add("tea"); }
    @Test @Order(3) void failsEvenSo() { assertEquals(2, cart.count()); }
}
