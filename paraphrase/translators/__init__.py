"""Engines that turn a text into English."""
