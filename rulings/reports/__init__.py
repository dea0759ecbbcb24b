"""What players report to staff: the form, the queue, and when a report is done with."""
