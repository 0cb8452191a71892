"""Text to structure: shell, diffs, syntax trees and runners' output."""
