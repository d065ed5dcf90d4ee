import java.util.*;
import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class RowsTest {
    private final int n, doubled;

    public RowsTest(int n, int doubled) { this.n = n; this.doubled = doubled; }

    @Parameterized.Parameters
    public static Collection<Object[]> rows() { return Arrays.asList(new Object[][] {{1, 2}, {4, 8}}); }

    @Test public void doubles() { Assert.assertEquals(doubled, Cart.twice(n)); }
}
