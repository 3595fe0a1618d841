"""Who is in the class, and which hand-ins are each student's."""
