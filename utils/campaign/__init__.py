"""Tests Hotlane against stock clang on many programs. docs/testing.md describes it."""
