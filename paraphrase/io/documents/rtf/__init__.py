"""RTF. The libraries that read it drop its formatting, and so cannot tell hidden text."""
