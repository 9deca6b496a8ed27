"""Pretrained networks. The only part of perception that needs torch, imported when first used."""
