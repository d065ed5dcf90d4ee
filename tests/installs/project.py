"""A small assignment with JUnit tests, and one fault that they show."""

ACCOUNT = """\
public class Account {
    private int balance;

    public void deposit(int amount) {
        balance += amount;
    }

    public boolean withdraw(int amount) {
        if (amount < balance) {
            balance -= amount;
            return true;
        }
        return false;
    }

    public int getBalance() {
        return balance;
    }
}
"""
TESTS = """\
import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class AccountTest {
    private final Account account = new Account();

    @Test
    void canWithdrawPart() {
        account.deposit(50);
        assertTrue(account.withdraw(20));
        assertEquals(30, account.getBalance());
    }

    @Test
    void canWithdrawEverything() {
        account.deposit(50);
        assertTrue(account.withdraw(50));
        assertEquals(0, account.getBalance());
    }

    @Test
    void cannotOverdraw() {
        account.deposit(50);
        assertFalse(account.withdraw(51));
        assertEquals(50, account.getBalance());
    }
}
"""


def write_project(folder):
    """Returns the file with the fault."""
    for name, text in {"src/Account.java": ACCOUNT, "test/AccountTest.java": TESTS}.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "src" / "Account.java"
