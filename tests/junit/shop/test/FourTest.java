import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.*;
import static org.junit.Assert.*;

import org.junit.*;
import org.junit.rules.ExpectedException;

public class FourTest {
    @Rule public ExpectedException thrown = ExpectedException.none();
    private Cart cart;

    @Before public void fill() { cart = new Cart().add("tea"); }

    @Test public void withMessage() { assertEquals("the count", 1, cart.count()); assertEquals("tea", cart.at(0)); assertEquals(0.1, cart.price(), 0); }
    @Test public void failsWithMessage() { assertEquals("the first", "jam", cart.at(0)); }
    @Test(expected = IllegalArgumentException.class, timeout = 9000) public void expects() { cart.add(""); }
    @Test(expected = IllegalArgumentException.class) public void failsOnOther() { cart.at(1); }
    @Test public void byRule() { thrown.expect(RuntimeException.class); thrown.expectMessage("name"); cart.add(null); }
    @Test public void failsByRule() { thrown.expectMessage("price"); cart.add(null); }
    @Test public void caught() { try { cart.add(""); fail("it should throw"); } catch (IllegalArgumentException e) { assertNull(e.getCause()); } }
    @Test public void matched() { assertThat(cart.count(), is(1L)); assertThat(cart.at(0), allOf(containsString("e"), not(equalTo("x")))); }
    @Test public void matchedList() { assertThat(cart.items(), contains("tea")); assertThat(cart.price(), is(greaterThan(0.0))); }
    @Test public void failsToMatch() { assertThat(cart.items(), hasItem("jam")); }
    @Ignore @Test public void off() { fail(); }
}
