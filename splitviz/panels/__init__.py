"""Views that two lessons or more use. A panel of one lesson lives in that lesson's folder."""
