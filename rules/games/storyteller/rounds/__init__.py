"""The round: initiative, spending actions, holds, and what hinders everyone's rolls."""
