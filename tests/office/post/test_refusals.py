import pytest

from zinepress.office.post.email_server import (
    Fault,
    fault_of_data,
    fault_of_recipient,
    fault_of_sender,
)


@pytest.mark.parametrize(
    ("fault_of", "reply", "fault"),
    [
        (fault_of_recipient, "550 5.1.1 Nobody by that name", Fault.ADDRESS),
        (fault_of_recipient, "550 <sender.limit@example.org> is not known", Fault.ADDRESS),
        (fault_of_recipient, "550 Host 10.5.4.5 does not know him", Fault.ADDRESS),
        (fault_of_recipient, "552 5.2.2 Over his storage limit", Fault.ADDRESS),
        (fault_of_recipient, "450 4.7.1 Greylisted", Fault.ADDRESS),
        (fault_of_recipient, "550 5.1.0 Sender address rejected: user unknown", Fault.SENDER),
        (fault_of_recipient, "554 5.7.1 Relaying is not allowed", Fault.ACCOUNT),
        (fault_of_recipient, "530 5.7.0 Log in first", Fault.ACCOUNT),
        (fault_of_recipient, "451 4.7.1 Too many messages this hour", Fault.LIMIT),
        (fault_of_data, "550 5.4.5 Enough for today", Fault.LIMIT),
        (fault_of_data, "552 No", Fault.SIZE),
        (fault_of_data, "552 Mailbox full", Fault.ADDRESS),
        (fault_of_data, "552 5.7.0 That attachment is not allowed", Fault.MESSAGE),
        (fault_of_data, "554 No", Fault.MESSAGE),
        (fault_of_sender, "550 5.1.1 No such mailbox", Fault.SENDER),
        (fault_of_sender, "530 5.7.0 Log in first", Fault.ACCOUNT),
        (fault_of_sender, "552 No", Fault.SIZE),
    ],
)
def test_whose_fault_it_is(fault_of, reply, fault):
    assert fault_of(int(reply[:3]), reply) == fault
