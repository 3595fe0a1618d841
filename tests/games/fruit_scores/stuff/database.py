import sqlite3

con = sqlite3.connect("scores.db")
con.execute("CREATE TABLE IF NOT EXISTS scores (name TEXT, points INTEGER)")


def add(name, points):
    con.execute("INSERT INTO scores VALUES (?, ?)", (name, points))
    con.commit()


def best():
    return con.execute("SELECT * FROM scores ORDER BY points DESC LIMIT 3").fetchall()
